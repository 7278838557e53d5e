export const kinds = ['joiner', 'leaver'] as const;
export type Kind = (typeof kinds)[number];

/** The date of the employee that each kind of checklist counts from. */
export const eventOf = { joiner: 'hireDate', leaver: 'endDate' } as const;

/** `employee` is the joiner or leaver, `manager` theirs at the time, and `colleague` someone who is named. */
export const owners = ['hr', 'manager', 'employee', 'colleague'] as const;
export type Owner = (typeof owners)[number];
