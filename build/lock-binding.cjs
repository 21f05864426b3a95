// Stands in for the lock library's `binding.js` in the CLI bundle. Its own search for the binary takes over 10 ms.
process.dlopen(module, `${__dirname}/native/${process.platform}-${process.arch}.node`)
