/** The part of a sha that every abbreviation of it has. */
export const shaKey = ({ sha }: { sha: string }): string => sha.slice(0, 7)
