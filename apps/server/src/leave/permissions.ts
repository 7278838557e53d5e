/** What everyone who takes leave needs. */
export const takesLeave = [
  'leave_request.read',
  'leave_request.create',
  'leave_request.update',
  'leave_request.delete',
  'leave_request.request',
  'leave_request.export',
  'leave_type.read',
  'holiday.read',
  'shutdown.read',
] as const;

/** Decides the requests of one's own reports. */
export const approvesLeave = ['leave_request.approve'] as const;

/** Sees, decides and corrects everyone's leave. */
export const MANAGE_LEAVE = 'leave.manage';

export const REMIND_APPROVERS = 'leave.remind';

const keeping = (model: string): string[] =>
  ['read', 'create', 'update', 'delete', 'export'].map((operation) => `${model}.${operation}`);

/** What HR needs on top of the two above. */
export const managesLeave = [
  MANAGE_LEAVE,
  REMIND_APPROVERS,
  'leave_request.import',
  'shutdown.create',
  'shutdown.update',
  'shutdown.delete',
  ...['blocked_period', 'team_minimum'].flatMap(keeping),
  'holiday.import',
  'opening_balance.import',
  'entitlement_override.import',
  ...['holiday', 'leave_type', 'leave_policy', 'entitlement_override', 'opening_balance'].flatMap(keeping),
] as const;
