/** The demo's users, with the staff number of each one's employee. */
export const demoUsers = [
  { name: 'employee', staffNumber: '1001', roles: [] },
  { name: 'manager', staffNumber: '1002', roles: [] },
  { name: 'hr', staffNumber: '1003', roles: ['hr'] },
  { name: 'hr2', staffNumber: '1004', roles: ['hr'] },
  { name: 'hr-istanbul', staffNumber: '1052', roles: ['hr'], offices: ['Istanbul'] },
  { name: 'clerk', staffNumber: '1005', roles: ['clerk'] },
  { name: 'sales', staffNumber: '1006', roles: ['sales'] },
  { name: 'sales-lead', staffNumber: '1007', roles: ['sales-lead'] },
  { name: 'finance', staffNumber: '1041', roles: ['finance'] },
  { name: 'admin', staffNumber: '1008', roles: ['admin'] },
  { name: 'privacy', staffNumber: '1009', roles: ['privacy'] },
];
