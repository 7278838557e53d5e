import { Injectable, type Type } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { giveSecrets } from '../encryption/encrypted-columns.js';
import { Secrets } from '../keys/secrets.js';
import { SetupError } from '../problems/setup-error.js';
import { describeModel } from './describe-model.js';
import { plainValueGuard } from './mask-transformer.js';
import type { Model } from './model.js';

/** The models of every entity class in a data source. */
export function modelsOf(dataSource: DataSource): Model[] {
  return dataSource.entityMetadatas
    .filter((metadata) => typeof metadata.target === 'function' && metadata.tableType !== 'view')
    .map(describeModel);
}

@Injectable()
export class Models {
  readonly all: readonly Model[];
  private readonly index = new Map<unknown, Model>();

  constructor(dataSource: DataSource, secrets: Secrets) {
    giveSecrets(dataSource, secrets);
    this.all = modelsOf(dataSource);
    dataSource.subscribers.push(plainValueGuard);
    for (const model of this.all) this.index.set(model.entity, model).set(model.name, model);
  }

  /** By entity class or by name. */
  find(entity: unknown): Model | undefined {
    return this.index.get(entity);
  }

  of<Entity>(entity: Type<Entity>): Model<Entity> {
    const model = this.find(entity);
    if (!model)
      throw new SetupError(
        `${entity.name} is not an entity of the data source. Add it to "entities", or set "autoLoadEntities".`,
      );
    return model as Model<Entity>;
  }
}
