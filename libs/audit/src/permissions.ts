export const auditPermissions = {
  /** The whole trail, with the values of the records that the user may read anyway. */
  read: 'audit.read',
  /** The values of every record. Masks stay masks. */
  readValues: 'audit.read_values',
  export: 'audit.export',
} as const;
