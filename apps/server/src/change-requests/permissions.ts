export const REQUEST_CHANGE = 'change_request.request';

/** HR decides. Anyone else who has it decides only where nobody in HR can. */
export const APPROVE_CHANGE = 'change_request.approve';

/** Puts the list of requests in the menu. Other people find theirs on their profile, or on their report's page. */
export const BROWSE_CHANGES = 'change_request.browse';

export const OPEN_PROFILE = 'employee.profile';

/** What everyone who edits people needs, to follow and withdraw their changes that wait. */
export const requestsChanges = ['change_request.read', REQUEST_CHANGE, BROWSE_CHANGES] as const;

/** What every employee needs. */
export const servesThemselves = ['change_request.read', REQUEST_CHANGE, OPEN_PROFILE] as const;
