import { Injectable } from '@nestjs/common';
import { Translator, UnitOfWork } from 'keelson/core';
import { type CardFact, InboxFacts } from 'keelson/workflow';
import type { ChecklistTask } from './checklist-task.entity.js';
import { taskFlow } from './task-flow.js';

@Injectable()
export class TaskCards {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly translator: Translator,
  ) {}

  /** The card's title already has the task and the person. */
  @InboxFacts(taskFlow)
  facts(tasks: ChecklistTask[]): CardFact[][] {
    return tasks.map(({ kind, eventDate, owner }) => [
      { label: `checklist.${kind}`, value: { start: eventDate, end: eventDate } },
      {
        label: 'field.ChecklistTask.owner',
        value: this.translator.translate(this.unit.call.locale, `choice.ChecklistTask.owner.${owner}`),
      },
    ]);
  }
}
