export const replayOperations = {}
