import { Problem } from 'keelson/core';

const HEADER_BYTES = 512;
const FREE_SECTOR = 0xffffffff;

/**
 * Refuses a compound file that is not a whole Excel 97 workbook. The same container holds Word documents and
 * every password-protected XLSX, and the `xlsx` package would read a truncated one as a shorter sheet.
 */
export function checkCompoundFile(bytes: Buffer): void {
  if (hasStream(bytes, 'EncryptedPackage')) throw new Problem(422, 'password_protected');
  if (isCutShort(bytes)) throw new Problem(422, 'cut_short');
  if (!hasStream(bytes, 'Workbook') && !hasStream(bytes, 'Book')) throw new Problem(422, 'not_a_workbook');
}

/** Directory entries are 128 bytes long and begin with the stream's name. */
function hasStream(bytes: Buffer, name: string): boolean {
  const entry = Buffer.from(`${name}\0`, 'utf16le');
  for (let at = bytes.indexOf(entry); at >= 0; at = bytes.indexOf(entry, at + 1)) {
    if (at % 128 === 0) return true;
  }
  return false;
}

/** True when the allocation table is missing, or has a sector in use beyond the end of the file. */
function isCutShort(bytes: Buffer): boolean {
  if (bytes.length < HEADER_BYTES) return true;
  const sectorBytes = bytes.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = Math.floor(bytes.length / sectorBytes) - 1;
  const entriesPerSector = sectorBytes / 4;

  for (let slot = 0; 76 + slot * 4 < HEADER_BYTES && slot < bytes.readUInt32LE(44); slot++) {
    const tableSector = bytes.readUInt32LE(76 + slot * 4);
    if (tableSector >= sectors) return true;
    // Some writers fill the rest of the table with end marks, so only a link to a missing sector counts.
    for (let entry = 0; entry < entriesPerSector; entry++) {
      const next = bytes.readUInt32LE((tableSector + 1) * sectorBytes + entry * 4);
      if (next >= sectors && next < FREE_SECTOR - 4) return true;
    }
  }
  return false;
}
