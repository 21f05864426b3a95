/** V8's own check does not tell apart two Node releases that share its version number. */
export const CODE_CACHE_SUFFIX = `.${process.version}-${process.arch}.bytecode`

/** Bytecode fits only the exact text that it was made from, so the build and the launcher both wrap a chunk here. */
export const asModuleFunction = (source: string): string =>
  `(function(exports,require,module,__filename,__dirname){${source}\n})`
