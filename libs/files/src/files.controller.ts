import { Delete, Get, HttpCode, Param, Patch, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Describe, type FileJson, JsonBody, Problem, QueryInput, Resource } from 'keelson/core';
import { z } from 'zod';
import { fileSchema } from '../../core/src/api.js';
import {
  CurrentResource,
  DescribeUpload,
  ResourceAccess,
  ResourceController,
} from '../../core/src/internal.js';
import { Downloads } from './downloads.js';
import { FileLists, placeOf } from './file-lists.js';
import { Uploads } from './upload/uploads.js';

type Params = Record<'id' | 'field' | 'fileId', string>;

const downloadQuery = z.strictObject({
  preview: z.enum(['true', 'false']).optional().describe('Lets the browser show an image or a PDF.'),
});
const sharing = z.strictObject({ shared: z.boolean() });

@ResourceController(({ fields }) => fields.some(({ kind }) => kind === 'files'))
export class FilesController {
  constructor(
    private readonly uploads: Uploads,
    private readonly downloads: Downloads,
    private readonly lists: FileLists,
  ) {}

  @Post(':id/files/:field')
  @ResourceAccess('update')
  @DescribeUpload()
  @Describe('Add a file to a record', fileSchema)
  upload(
    @CurrentResource() resource: Resource,
    @Param() params: Params,
    @Req() request: Request,
  ): Promise<FileJson> {
    return this.uploads.add(placeOf(resource, params), request);
  }

  @Get(':id/files/:field/:fileId')
  @ResourceAccess('read')
  @Describe('Download a file, and log it', 'file')
  download(
    @CurrentResource() resource: Resource,
    @Param() params: Params,
    @QueryInput(downloadQuery) { preview }: z.output<typeof downloadQuery>,
    @Res() response: Response,
  ): Promise<void> {
    return this.downloads.send(response, placeOf(resource, params), params.fileId, {
      preview: preview === 'true',
    });
  }

  @Delete(':id/files/:field/:fileId')
  @HttpCode(204)
  @ResourceAccess('update')
  @Describe('Delete a file for good')
  remove(@CurrentResource() resource: Resource, @Param() params: Params): Promise<void> {
    return this.lists.remove(placeOf(resource, params), params.fileId);
  }
}

@ResourceController(({ declaration }) =>
  Object.values(declaration.visible ?? {}).some((rule) => rule?.shared),
)
export class SharingController {
  constructor(private readonly lists: FileLists) {}

  @Patch(':id/files/:field/:fileId')
  @ResourceAccess('update')
  @Describe('Share a file, or stop sharing it', fileSchema)
  share(
    @CurrentResource() resource: Resource,
    @Param() params: Params,
    @JsonBody(sharing) { shared }: z.output<typeof sharing>,
  ): Promise<FileJson> {
    const place = placeOf(resource, params);
    if (!resource.declaration.visible?.[place.field.name]?.shared) throw Problem.notFound();
    return this.lists.share(place, params.fileId, shared);
  }
}
