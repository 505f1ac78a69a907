import NodeID3 from 'node-id3';

export interface Chapter {
  title: string;
  /** In seconds. */
  start: number;
}

/** An ID3 table of contents stores its number of entries in one byte. */
const MAX_TABLE_ENTRIES = 255;

/** The ID3 tag that goes before the audio. The first heading is also the title. */
export function id3Tag(chapters: readonly Chapter[], seconds: number): Buffer {
  const chapterFrames = chapters.map(({ title, start }, index) => ({
    elementID: `ch${index}`,
    startTimeMs: Math.round(start * 1000),
    endTimeMs: Math.round((chapters[index + 1]?.start ?? seconds) * 1000),
    tags: { title },
  }));
  const elements = chapterFrames.slice(0, MAX_TABLE_ENTRIES).map(({ elementID }) => elementID);
  const contents = chapters[0] && {
    title: chapters[0].title,
    chapter: chapterFrames,
    tableOfContents: [{ elementID: 'toc', isOrdered: true, elements }],
  };
  return NodeID3.create({ artist: 'Steward', ...contents });
}
