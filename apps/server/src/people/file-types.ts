/** What a scanner or a phone makes. */
export const scans = ['pdf', 'jpg', 'jpeg', 'png', 'webp', 'heic'];

export const papers = [...scans, 'docx', 'odt', 'xlsx', 'ods', 'txt'];
