export type * from './api.js';

export type { TaskContext, TaskHandler, TaskResult } from './tasks/task-handler.js';
export { Task, type TaskOptions } from './tasks/task.decorator.js';
