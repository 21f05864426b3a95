/** Tests a card's file against what somebody typed, which is `listed` when spelt as cards spell it. */
export function listsFile(typed: string, listed: string): (file: string) => boolean {
  const isBareName = !/[\\/]/.test(typed)
  return (file) =>
    listed === '.' ||
    file === listed ||
    file.startsWith(`${listed}/`) ||
    (isBareName && `/${file}`.endsWith(`/${typed}`))
}
