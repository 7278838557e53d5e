import type { ImportOptions, ImportResult } from '#api/import';
import type { Upload } from './upload.js';

/** For the parts of the review that ask the user something. An answer is more options, and previews the file again. */
export interface QuestionProps {
  upload: Upload;
  preview: ImportResult;
  busy: boolean;
  onAnswer: (options: ImportOptions) => void;
}
