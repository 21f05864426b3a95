export const recallOperations = {}
