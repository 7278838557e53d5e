export const DO_TASKS = 'checklist_task.complete';

/** Sees and completes everyone's tasks, and gets those that have no other owner. */
export const MANAGE_CHECKLISTS = 'checklist.manage';

export const ownsTasks = ['checklist_task.read', DO_TASKS] as const;

export const managesChecklists = [
  ...ownsTasks,
  MANAGE_CHECKLISTS,
  ...['create', 'update', 'delete', 'export'].map((operation) => `checklist_task.${operation}`),
  ...['read', 'create', 'update', 'delete', 'export'].map((operation) => `checklist_template.${operation}`),
] as const;
