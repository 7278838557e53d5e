import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Response } from 'express';
import {
  Clock,
  type Exporter,
  type ExportFile,
  type ExportFormat,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { sendChunks } from '../../../core/src/internal.js';
import { RESOURCES_OPTIONS, type ResourcesSettings } from '../resources.options.js';
import { cellFormatOf } from './cell-format.js';
import { PdfFonts } from './pdf-fonts.js';
import { writeCsv } from './write-csv.js';
import { writePdf } from './write-pdf.js';
import { writeXlsx } from './write-xlsx.js';

const writers = { csv: writeCsv, xlsx: writeXlsx };

@Injectable()
export class FileExporter implements Exporter, OnModuleInit {
  readonly rowLimits: Readonly<Record<ExportFormat, number>>;
  private fonts?: Promise<PdfFonts>;

  constructor(
    @Inject(RESOURCES_OPTIONS) private readonly options: ResourcesSettings,
    private readonly unit: UnitOfWork,
    private readonly translator: Translator,
    private readonly clock: Clock,
  ) {
    this.rowLimits = options.exportRowLimits;
  }

  /** A font that cannot be used stops the boot. */
  async onModuleInit(): Promise<void> {
    if (this.options.pdfFonts.length > 0) await this.pdfFonts();
  }

  async send(response: Response, file: ExportFile): Promise<void> {
    await this.unit.checkpoint();
    const { timeZone } = this.unit.call;
    const format = cellFormatOf(this.unit.call, this.translator);
    const chunks =
      file.format === 'pdf'
        ? writePdf(file, format, await this.pdfFonts())
        : writers[file.format](file, format);
    await sendChunks(response, chunks, () =>
      response.attachment(`${file.name}-${this.clock.today(timeZone)}.${file.format}`),
    );
  }

  private pdfFonts(): Promise<PdfFonts> {
    return (this.fonts ??= PdfFonts.open(this.options.pdfFonts));
  }
}
