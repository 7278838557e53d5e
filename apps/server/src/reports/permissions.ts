/** Opens the reports on staff. Whom they count is up to the scopes of employees and leave. */
export const READ_REPORTS = 'report.read';
