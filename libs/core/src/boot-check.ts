import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { isPermissionName } from './actor/actor.js';
import { FileStore } from './files/file-store.js';
import type { Route } from './http/route.js';
import { Routes } from './http/routes.js';
import { KEELSON_OPTIONS, type KeelsonSettings } from './keelson.options.js';
import type { Model } from './models/model.js';
import { Models } from './models/models.js';
import { SetupError } from './problems/setup-error.js';
import { Records, Transitions } from './resources/records.js';
import type { Resource } from './resources/resource.js';
import { Resources } from './resources/resources.js';
import { Extensions } from './wiring/extensions.js';
import { Authenticator, ChangeCapture, ReadLog, ReasonGate, Reauthentication } from './wiring/services.js';

const NO_REAUTH =
  'asks for re-authentication, which nothing provides. Import SessionModule, or provide Reauthentication.';

/** Stops the boot when a route is open by accident, or a declared protection has nothing behind it. */
@Injectable()
export class BootCheck implements OnModuleInit {
  constructor(
    @Inject(KEELSON_OPTIONS) private readonly options: KeelsonSettings,
    private readonly extensions: Extensions,
    private readonly routes: Routes,
    private readonly models: Models,
    private readonly resources: Resources,
  ) {}

  onModuleInit(): void {
    const mistakes = [
      ...this.routes.all.flatMap((route) => this.checkRoute(route)),
      ...this.models.all.flatMap((model) => this.checkModel(model)),
      ...this.resources.all.flatMap((resource) => this.checkResource(resource)),
      ...this.resources.all.flatMap((resource) => this.checkServed(resource)),
    ];
    if (
      !this.options.actor &&
      !this.extensions.optional(Authenticator) &&
      this.routes.all.some(({ access }) => access?.type !== 'public')
    ) {
      mistakes.push(
        'Nothing says who sends a request. Pass "actor" to KeelsonModule, or import SessionModule.',
      );
    }
    if (this.options.actor && !this.options.modules && this.routes.all.some(({ access }) => !access))
      mistakes.push(
        'To leave routes as they are, list only the modules to govern in KeelsonModule\'s "modules".',
      );
    SetupError.throwIfAny([...new Set(mistakes)]);
  }

  private checkRoute({ controller, handler, access, reauth, resource }: Route): string[] {
    const where = `${controller.name}.${handler.name}`;
    if (!access)
      return [`${where} does not say who may call it. Add @Permission(), @SignedIn() or @Public().`];
    if (access.type === 'resource' && !resource)
      return [`${where} has @ResourceAccess() outside a @ResourceController(). Use @Permission().`];
    if (reauth && !this.extensions.optional(Reauthentication)) return [`${where} ${NO_REAUTH}`];
    const malformed =
      access.type === 'permission' ? access.anyOf.filter((name) => !isPermissionName(name)) : [];
    return malformed.map((name) => `${where}: "${name}" is not a permission name such as "claim.approve".`);
  }

  private checkModel({ name, audited, sensitive, columns, metadata }: Model): string[] {
    const mistakes: string[] = [];
    if (
      (audited || sensitive || columns.some((column) => column.mask)) &&
      !this.extensions.optional(ChangeCapture)
    ) {
      mistakes.push(
        `${name} is audited, sensitive or masked, but the audit module is missing. Import AuditModule.forRoot().`,
      );
    }
    if (columns.some((column) => column.files) && !this.extensions.optional(FileStore))
      mistakes.push(
        `${name} has a @FileColumn(), but nothing keeps its files. Import FilesModule.forRoot().`,
      );
    if (sensitive && !this.extensions.optional(ReadLog)) {
      mistakes.push(
        `${name} is @Sensitive(), but nothing logs its reads. Import SensitiveReadsModule.forRoot().`,
      );
    }
    const lists = [...metadata.oneToManyRelations, ...metadata.manyToManyRelations];
    for (const property of [sensitive?.subject ?? [], audited?.exclude ?? []].flat()) {
      if (lists.some(({ propertyPath }) => propertyPath === property)) continue;
      if (!columns.some((column) => column.property === property))
        mistakes.push(`${name} names "${property}" in a decorator, but has no such column.`);
    }
    return mistakes;
  }

  private checkServed(resource: Resource): string[] {
    const { name, model } = resource;
    const where = `Resource "${name}" (${model.name})`;
    // A workflow can serve its transitions with no more than the declaration.
    const isMoved = model.columns.some(({ isState }) => isState) && !resource.permission('import');
    if (!isMoved && !this.extensions.optional(Records))
      return [`${where} has nothing to serve it. Import ResourcesModule.forRoot().`];
    const takesImports = this.routes.all.some(
      ({ access }) => access?.type === 'resource' && access.operation === 'import',
    );
    if (resource.permission('import') && !takesImports)
      return [`${where} offers an import, which nothing serves. Import ImportModule.forRoot().`];
    return [];
  }

  private checkResource({ name, declaration, model }: Resource): string[] {
    if (model.columns.some((column) => column.isState) && !this.extensions.optional(Transitions))
      return [
        `${model.name} has a @StateColumn(), which nothing can change. Import WorkflowModule.forRoot().`,
      ];
    const asksReauth = [declaration, declaration.byApproval].some((each) => each?.reauth?.length);
    if (asksReauth && !this.extensions.optional(Reauthentication)) return [`Resource "${name}" ${NO_REAUTH}`];
    if (declaration.asksReason && !this.extensions.optional(ReasonGate)) {
      return [
        `Resource "${name}" asks for a reason, which nothing checks. Import SensitiveReadsModule.forRoot().`,
      ];
    }
    return [];
  }
}
