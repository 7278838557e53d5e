import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import {
  type Actor,
  Extensions,
  type Operation,
  type RecordId,
  Records,
  type Resource,
  ResourceGate,
  Resources,
  SetupError,
  UnitOfWork,
} from 'keelson/core';
import { z, type ZodType } from 'zod';
import { parseInput, parseListQuery, Transitions } from '../../core/src/internal.js';
import { filterSchema, inputSchema, type JsonSchema } from '../../resources/src/internal.js';
import { ActionTools } from './action-tools.js';
import { AGENTS_OPTIONS, type AgentsSettings } from './agents.options.js';
import { id, type Tool } from './tool.js';

const listInput = z.strictObject({
  filter: z
    .record(z.string(), z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])))
    .default({}),
  q: z.string().optional().describe('Words to search for'),
  sort: z.string().optional().describe('Fields to sort by, such as "-hireDate,name"'),
  group: z.string().optional().describe('A field to count by'),
  limit: z.int().optional(),
  cursor: z.string().optional().describe('The nextCursor of the page before'),
  total: z.boolean().optional(),
});
const getInput = z.strictObject({ id });
const saveInput = z.strictObject({
  id: id.optional().describe('Leave it out to create a record'),
  version: z.int().optional().describe('With an id: the version that you read'),
  values: z.record(z.string(), z.unknown()),
});
const transitionInput = z.strictObject({
  id,
  name: z.string(),
  version: z.int32().describe('The version that you read'),
  comment: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
});

/** The tools of each resource. They go through the same gate, query guard and validator as its routes. */
@Injectable()
export class ResourceTools implements OnModuleInit {
  private writable: readonly string[] = [];
  private readonly built = new Map<Resource, { fields: unknown; tools: Tool[] }>();

  constructor(
    @Inject(AGENTS_OPTIONS) private readonly options: AgentsSettings,
    private readonly resources: Resources,
    private readonly records: Records,
    private readonly gate: ResourceGate,
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
    private readonly actions: ActionTools,
  ) {}

  onModuleInit(): void {
    const { writes } = this.options;
    const names = this.resources.all.map(({ name }) => name);
    const writable = writes === true ? names : writes || [];
    SetupError.throwIfAny(
      writable
        .filter((name) => !names.includes(name))
        .map((name) => `AgentsModule: writes: there is no resource "${name}".`),
    );
    this.writable = writable;
  }

  named(name: string): Tool | undefined {
    return this.tools.find(({ definition }) => definition.name === name);
  }

  /** An agent can neither give a reason nor sign in again, so tools that would need it are left out. */
  offeredTo(actor: Actor): Tool[] {
    return this.tools.filter((tool) => !tool.resource.declaration.asksReason && tool.isOpenTo(actor));
  }

  /** A resource's tools are built again when an admin has changed its fields. */
  private get tools(): Tool[] {
    return this.resources.all.flatMap((resource) => {
      const { fields } = resource;
      if (this.built.get(resource)?.fields !== fields)
        this.built.set(resource, { fields, tools: this.toolsOf(resource) });
      return this.built.get(resource)!.tools;
    });
  }

  private toolsOf(resource: Resource): Tool[] {
    const writing = this.writable.includes(resource.name)
      ? [this.saving(resource), ...this.moving(resource), ...this.actions.of(resource)]
      : [];
    return [...this.reading(resource), ...writing];
  }

  private reading(resource: Resource): Tool[] {
    const list = tool(
      resource,
      'list',
      `List ${resource.name}.`,
      listInput,
      { filter: filterSchema(resource) },
      ({ filter, ...rest }) => {
        this.gate.enter(resource, 'read');
        const filters = Object.entries(filter).flatMap(([field, operators]) =>
          Object.entries(operators).map(([operator, value]) => [`filter[${field}][${operator}]`, value]),
        );
        const parameters = [...filters, ...Object.entries(rest)].map(([name, value]): [string, string] => [
          String(name),
          String(value),
        ]);
        return this.records.list(resource, parseListQuery(new URLSearchParams(parameters)));
      },
    );
    const get = tool(
      resource,
      'get',
      `Read one of the ${resource.name} by its id.`,
      getInput,
      {},
      (input) => {
        this.gate.enter(resource, 'read');
        return this.records.get(resource, input.id);
      },
    );
    return [list, get];
  }

  private saving(resource: Resource): Tool {
    const values = { ...inputSchema(resource, 'create'), required: [] };
    return tool(
      resource,
      'save',
      `Create one of the ${resource.name}, or change the given fields of one.`,
      saveInput,
      { values },
      (input) => {
        this.enterToWrite(resource, input.id === undefined ? 'create' : 'update', input.id);
        if (input.id === undefined) return this.records.create(resource, input.values);
        return this.records.update(resource, input.id, { ...input.values, version: input.version });
      },
    );
  }

  private moving(resource: Resource): Tool[] {
    const transitions = this.extensions.optional(Transitions);
    const names = transitions?.namesOf(resource) ?? [];
    if (!transitions || names.length === 0) return [];
    const description = `Move one of the ${resource.name} through its workflow.`;
    return [
      tool(
        resource,
        'transition',
        description,
        transitionInput,
        { name: { type: 'string', enum: names } },
        ({ id, name, ...request }) => {
          this.enterToWrite(resource, 'read', id);
          return transitions.take(resource, id, name, request);
        },
      ),
    ];
  }

  private enterToWrite(resource: Resource, operation: Operation, record?: RecordId): void {
    this.unit.call.target = { model: resource.model.name, record: record?.toString() };
    this.gate.enter(resource, operation);
  }
}

/** `details` replaces the schemas of some of the input's properties with ones that name the resource's fields. */
function tool<Input>(
  resource: Resource,
  verb: 'list' | 'get' | 'save' | 'transition',
  description: string,
  schema: ZodType<Input>,
  details: Record<string, JsonSchema>,
  run: (input: Input) => Promise<object>,
): Tool {
  const json = z.toJSONSchema(schema, { io: 'input' });
  const inputSchema = { ...json, type: 'object' as const, properties: { ...json.properties, ...details } };
  const annotations = { readOnlyHint: verb === 'list' || verb === 'get' };
  const operations: Operation[] = verb === 'save' ? ['create', 'update'] : ['read'];
  const { reauth = [] } = resource.declaration;
  return {
    resource,
    isOpenTo: (actor) => operations.some((each) => resource.allows(actor, each) && !reauth.includes(each)),
    definition: {
      name: `${verb}_${resource.name.replaceAll('-', '_')}`,
      description,
      inputSchema,
      annotations,
    },
    run: (input) => run(parseInput(schema, input)),
  };
}
