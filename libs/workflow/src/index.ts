export type { CardFact } from './api.js';
export { checkWorkflow } from './definition/check-workflow.js';
export { AfterStep, AfterTransition, BeforeTransition, InboxFacts, type Move } from './definition/hooks.js';
export { StateColumn } from './definition/state-column.js';
export type { Condition, DeciderRule, RuleContext } from './definition/transition.js';
export {
  type AnyWorkflow,
  type EntityOf,
  type InputOf,
  type StateOf,
  type TransitionOf,
  type Workflow,
  workflow,
} from './definition/workflow.js';
export { DelegationScope } from './delegation/delegation-scope.js';
export { Delegations } from './delegation/delegations.js';
export { workflowSchema } from './guard/workflow-schema.js';
export { WorkflowModule } from './workflow.module.js';
export type { WorkflowOptions } from './workflow.options.js';
export { Workflows } from './workflows.service.js';
export { CreateWorkflowTables1798000000040 as workflowMigration } from './migrations/create-workflow-tables.js';
