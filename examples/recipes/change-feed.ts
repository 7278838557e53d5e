import { Injectable } from '@nestjs/common';
import { Cron, CronExpression } from '@nestjs/schedule';
import { type ChangeHandler, OnChange, type RecordChange } from 'keelson/audit';
import { Audited } from 'keelson/core';
import { Durable } from 'keelson/jobs';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity()
@Audited()
export class Article {
  @PrimaryGeneratedColumn('uuid') id: string;
  @Column('text') title: string;
}

export abstract class SearchIndex {
  abstract refresh(ids: string[], signal: AbortSignal): Promise<void>;
  abstract compact(): Promise<void>;
}

// #region consumer
@OnChange(Article, { name: 'articles.index' })
export class ArticleIndexer implements ChangeHandler {
  constructor(private readonly index: SearchIndex) {}

  async onChange(changes: readonly RecordChange[], signal: AbortSignal): Promise<void> {
    const ids = new Set(changes.map((change) => change.record));
    await this.index.refresh([...ids], signal);
  }
}
// #endregion

// #region durable
@Injectable()
export class IndexUpkeep {
  constructor(private readonly index: SearchIndex) {}

  @Durable({ name: 'articles.compact' })
  @Cron(CronExpression.EVERY_DAY_AT_2AM, { timeZone: 'Europe/Berlin' })
  async compact(): Promise<void> {
    await this.index.compact();
  }
}
// #endregion
