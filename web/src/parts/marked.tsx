// Forum text, with stretches of it marked. It is only ever put into text nodes.
import type { ComponentChildren, VNode } from "preact";

export interface Mark {
  begin: number;
  end: number;
  type: "feature" | "evidence" | "term" | "match" | "link";
}

const WEB_ADDRESS = /\bhttps?:\/\/[^\s<>"\])]*[^\s<>"\]).,;:!?']/giu;

/** Offsets count characters, as the API's do. */
function findAll(text: string, pattern: RegExp, type: Mark["type"]): Mark[] {
  let units = 0;
  let characters = 0;
  const advance = (to: number): number => {
    characters += [...text.slice(units, to)].length;
    units = to;
    return characters;
  };
  return [...text.matchAll(pattern)].map((found) => ({
    begin: advance(found.index),
    end: advance(found.index + found[0].length),
    type,
  }));
}

/** Each whole use of the phrases, in any letter case. */
export function findPhrases(text: string, phrases: string[], type: Mark["type"]): Mark[] {
  if (phrases.length === 0) return [];
  const escaped = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return findAll(text, new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join("|")})(?![\\p{L}\\p{N}])`, "giu"), type);
}

export function Marked({
  text,
  marks = [],
  hasLinks = false,
}: {
  text: string;
  marks?: Mark[];
  hasLinks?: boolean;
}): VNode {
  const characters = [...text];
  const slice = (begin: number, end: number): string => characters.slice(begin, end).join("");

  // The longest mark that starts first encloses those that start within it.
  function draw(begin: number, end: number, inside: Mark[]): ComponentChildren[] {
    const parts: ComponentChildren[] = [];
    for (let at = 0, mark; (mark = inside[at++]);) {
      const first = at;
      const last = Math.min(mark.end, end);
      while ((inside[at]?.begin ?? last) < last) at++;
      const content = draw(mark.begin, last, inside.slice(first, at));
      parts.push(
        slice(begin, mark.begin),
        mark.type === "link" ? (
          <a href={slice(mark.begin, mark.end)} target="_blank" rel="noreferrer nofollow">
            {content}
          </a>
        ) : (
          <mark class={mark.type}>{content}</mark>
        ),
      );
      begin = last;
    }
    return [...parts, slice(begin, end)];
  }

  const all = [...marks, ...(hasLinks ? findAll(text, WEB_ADDRESS, "link") : [])];
  return (
    <>
      {draw(
        0,
        characters.length,
        all.sort((a, b) => a.begin - b.begin || b.end - a.end),
      )}
    </>
  );
}
