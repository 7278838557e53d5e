export const privacyPermissions = {
  /** The desk: finding people, their access reports, the inventory and the overview. */
  read: 'privacy.read',
  /** One's own access report. */
  readOwn: 'privacy.read_own',
  /** A person's data as a file, unmasked. */
  export: 'privacy.export',
  erase: 'privacy.erase',
  hold: 'privacy.hold',
} as const;
