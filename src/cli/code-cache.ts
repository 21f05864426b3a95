export const CODE_CACHE_SUFFIX = '.bytecode'

/** Bytecode fits only the exact text that it was made from, so the build and the launcher both wrap a chunk here. */
export const asModuleFunction = (source: string): string =>
  `(function(exports,require,module,__filename,__dirname){${source}\n})`
