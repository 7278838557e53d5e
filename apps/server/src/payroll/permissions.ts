/** Sees the hand-overs of one's offices, with salaries and IBANs masked. */
export const READ_PAYROLL = 'payroll.read';

export const CLOSE_PAYROLL = 'payroll.close';

/** Downloads the file, which has them in the clear. */
export const EXPORT_PAYROLL = 'payroll.export';

export const runsPayroll = [READ_PAYROLL, CLOSE_PAYROLL, EXPORT_PAYROLL] as const;
