declare module 'fs-native-extensions' {
  /** Takes an exclusive kernel lock on the whole file, until the descriptor is closed. */
  export function tryLock(descriptor: number): boolean
}
