export const transferOperations = {}
