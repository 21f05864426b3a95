// Stands in for the lock library's `binding.js` in `out/cli` and `out/main`. Its own search for the binary takes over 10 ms.
process.dlopen(module, `${__dirname}/../cli/native/${process.platform}-${process.arch}.node`)
