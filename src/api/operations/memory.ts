export const memoryOperations = {}
