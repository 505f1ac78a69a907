/** A remark is what the author types on a card that shows finished work. It sends the work back. */

const YES_OR_NO =
  /^\W*(y(es|ep|eah)?|ok(ay)?|sure|fine|good|great|nice|perfect|thanks?|lgtm|approved?|accept|strict|decline|reject|publish|no|nope)\b|^\W*(keep|leave)(\W*$|\W+(it|this|that|as|for|on|please|the branch)\b)|\b(merge|ship|land|take) (it|this)\b|\b(please|just|can) merge\b|\b(looks?|sounds?) (good|fine|great|right)\b|\bgo (ahead|for it)\b|^\W*(merge|do it)\b/i;

/** Whether words may be a yes or a no. Steward does not guess between those and a request for a change. */
export function mayBeDecision(words: string): boolean {
  return YES_OR_NO.test(words) && !/\b(but|except)\b/i.test(words);
}

/** Whether words may ask for work not to run. */
export function mayMeanStop(words: string): boolean {
  return /\b(do ?n['’o]?t|never|stop|cancel|drop|skip|forget|wait|give up)\b/i.test(words);
}
