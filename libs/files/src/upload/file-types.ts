interface FileType {
  readonly type: string;
  /** How its content starts, read as Latin-1. */
  readonly start?: RegExp;
}

/* eslint-disable no-control-regex -- The signatures are bytes. */
const zip = /^PK\x03\x04/;
const jpeg = { type: 'image/jpeg', start: /^\xff\xd8\xff/ };
const office = 'application/vnd.openxmlformats-officedocument';

const byEnding: Readonly<Record<string, FileType>> = {
  pdf: { type: 'application/pdf', start: /^(\xef\xbb\xbf)?\s*%PDF-/ },
  png: { type: 'image/png', start: /^\x89PNG\r\n\x1a\n/ },
  jpg: jpeg,
  jpeg,
  gif: { type: 'image/gif', start: /^GIF8[79]a/ },
  webp: { type: 'image/webp', start: /^RIFF.{4}WEBP/s },
  heic: { type: 'image/heic', start: /^.{4}ftyp/s },
  docx: { type: `${office}.wordprocessingml.document`, start: zip },
  xlsx: { type: `${office}.spreadsheetml.sheet`, start: zip },
  odt: { type: 'application/vnd.oasis.opendocument.text', start: zip },
  ods: { type: 'application/vnd.oasis.opendocument.spreadsheet', start: zip },
  zip: { type: 'application/zip', start: zip },
  txt: { type: 'text/plain' },
  csv: { type: 'text/csv' },
};
/* eslint-enable no-control-regex */

const UNKNOWN = 'application/octet-stream';

/** What a browser shows without running anything in it. SVG is not among them. */
const PREVIEWED = ['application/pdf', 'image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export function endingOf(name: string): string {
  return /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}

/**
 * The media type of a file, by its name and its first bytes; what the client calls it does not count. Returns nothing
 * if the content is not what the ending says. A picture may have another picture's ending, as downloads often do.
 */
export function typeOf(name: string, head: Buffer, allowed?: readonly string[]): string | undefined {
  const ending = endingOf(name);
  if (!Object.hasOwn(byEnding, ending)) return UNKNOWN;
  const named = byEnding[ending] as FileType;
  const pictures = Object.entries(byEnding)
    .filter(
      ([other, { type }]) => isPicture(named.type) && isPicture(type) && (allowed?.includes(other) ?? true),
    )
    .map(([, each]) => each);
  return [named, ...pictures].find(({ start }) => start?.test(head.toString('latin1', 0, 64)) ?? true)?.type;
}

/** A list of files can be written by other means than an upload, so its types are not taken on trust. */
export function servedType(type: string): string {
  return Object.values(byEnding).some((known) => known.type === type) ? type : UNKNOWN;
}

export function isPreviewed(type: string): boolean {
  return PREVIEWED.includes(type);
}

function isPicture(type: string): boolean {
  return type.startsWith('image/');
}
