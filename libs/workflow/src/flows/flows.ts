import { Injectable } from '@nestjs/common';
import { Clock, type Resource, Resources, SetupError } from 'keelson/core';
import { checkWorkflow } from '../definition/check-workflow.js';
import { workflowsOf } from '../definition/state-column.js';
import type { AnyWorkflow } from '../definition/workflow.js';
import { Flow } from './flow.js';

export function hasWorkflow({ model }: Resource): boolean {
  return workflowsOf(model.entity).length > 0;
}

/** Every resource that has a workflow. A mistake in one stops the boot. */
@Injectable()
export class Flows {
  readonly all: readonly Flow[];

  constructor(resources: Resources, clock: Clock) {
    this.all = resources.all.flatMap((resource) => {
      const [workflow] = workflowsOf(resource.model.entity);
      const column = resource.model.columns.find((each) => each.isState);
      return workflow && column ? [new Flow(workflow, resource, column, clock)] : [];
    });
    SetupError.throwIfAny(
      this.all.flatMap((flow) =>
        this.mistakesIn(flow).map((mistake) => `The workflow of ${flow.model}: ${mistake}`),
      ),
    );
  }

  /** By the resource's name. */
  named(name: string): Flow | undefined {
    return this.all.find((flow) => flow.resource.name === name);
  }

  of(workflow: AnyWorkflow): Flow {
    const flow = this.all.find((each) => each.workflow === workflow);
    if (!flow) {
      throw new SetupError(
        `No resource has the workflow with the states ${workflow.states.join(', ')}. Give it to @StateColumn() on a declared resource's entity.`,
      );
    }
    return flow;
  }

  private mistakesIn(flow: Flow): string[] {
    const { workflow, resource } = flow;
    const mistakes = checkWorkflow(workflow);
    if (workflowsOf(resource.model.entity).length > 1)
      mistakes.push('An entity can have one @StateColumn().');
    if (this.of(workflow) !== flow)
      mistakes.push(`${this.of(workflow).model} has it too. Build one for each entity, with a function.`);
    if (!resource.model.version && workflow.transitions.some(({ steps }) => steps))
      mistakes.push('Its steps approve one version of a record. Add a @VersionColumn().');
    for (const property of workflow.transitions.flatMap(({ onChangeOf }) => onChangeOf ?? [])) {
      if (
        !resource.collection(property) &&
        !resource.model.columns.some((column) => column.property === property)
      )
        mistakes.push(`"onChangeOf" names "${property}", which is not a column.`);
    }
    return mistakes;
  }
}
