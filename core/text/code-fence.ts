/** Whether a line opens or closes a Markdown code block, as happens to text that is copied from a chat or a page. */
export function isCodeFence(line: string): boolean {
  return /^(`{3,}|~{3,}) *[\w-]*$/.test(line.trimEnd());
}
