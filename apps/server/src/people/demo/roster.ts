/** The demo company's staff. All of them are made up. */

export interface DemoPerson {
  staffNumber: number;
  name: string;
  office: 'Berlin' | 'Istanbul';
  department: string;
  jobTitle: string;
  manager?: number;
}

type Member = [staffNumber: number, name: string, office: DemoPerson['office'], jobTitle: string];

const DIRECTOR = 1010;

/** The first member leads the team, and reports to `above`. */
function team(
  department: string,
  above: number | undefined,
  ...members: [Member, ...Member[]]
): DemoPerson[] {
  return members.map(([staffNumber, name, office, jobTitle], index) => {
    return { staffNumber, name, office, department, jobTitle, manager: index === 0 ? above : members[0][0] };
  });
}

// Staff numbers 1001 to 1009, 1041 and 1052 belong to the demo users.
export const roster: DemoPerson[] = [
  ...team(
    'Management',
    undefined,
    [DIRECTOR, 'Katrin Albrecht', 'Berlin', 'Managing Director'],
    [1011, 'Defne Aksoy', 'Istanbul', 'Executive Assistant'],
    [1009, 'Paula Lindner', 'Berlin', 'Data Protection Officer'],
  ),
  ...team(
    'Engineering',
    DIRECTOR,
    [1002, 'Markus Brandt', 'Berlin', 'Head of Engineering'],
    [1001, 'Elif Yılmaz', 'Berlin', 'Software Engineer'],
    [1012, 'Jonas Keller', 'Berlin', 'Senior Software Engineer'],
    [1013, 'Priya Raman', 'Berlin', 'Software Engineer'],
    [1014, 'Tomasz Wrona', 'Berlin', 'Test Engineer'],
    [1015, 'Işıl Karaca', 'Istanbul', 'Software Engineer'],
    [1016, 'Lena Vogt', 'Berlin', 'Product Designer'],
    [1017, 'Çağlar Öztürk', 'Istanbul', 'Data Engineer'],
  ),
  ...team(
    'Platform',
    DIRECTOR,
    [1018, 'İlker Doğan', 'Istanbul', 'Head of Platform'],
    [1008, 'Adrian Sommer', 'Berlin', 'Systems Administrator'],
    [1019, 'Gökhan Şimşek', 'Istanbul', 'Site Reliability Engineer'],
    [1020, 'Merve Çetin', 'Istanbul', 'Software Engineer'],
    [1021, 'Burak Erdem', 'Istanbul', 'Software Engineer'],
    [1022, 'Nora Haddad', 'Berlin', 'Security Engineer'],
    [1023, 'Ece Bulut', 'Istanbul', 'Database Administrator'],
  ),
  ...team(
    'People',
    DIRECTOR,
    [1003, 'Hannah Richter', 'Berlin', 'Head of People'],
    [1004, 'Şule Demir', 'Istanbul', 'HR Partner'],
    [1005, 'Clemens Roth', 'Berlin', 'Payroll Clerk'],
    [1024, 'Amara Nwosu', 'Berlin', 'Recruiter'],
  ),
  ...team(
    'Sales',
    DIRECTOR,
    [1007, 'Leyla Arslan', 'Istanbul', 'Head of Sales'],
    [1006, 'Simon Weber', 'Berlin', 'Account Executive'],
    [1025, 'Emre Kılıç', 'Istanbul', 'Account Executive'],
    [1026, 'Charlotte Busch', 'Berlin', 'Account Executive'],
    [1027, 'Zeynep Tunç', 'Istanbul', 'Sales Engineer'],
    [1028, 'Mateo Ferrer', 'Berlin', 'Sales Development'],
    [1029, 'Oğuz Polat', 'Istanbul', 'Sales Development'],
    [1030, 'Greta Möller', 'Berlin', 'Partner Manager'],
  ),
  ...team(
    'Support',
    DIRECTOR,
    [1031, 'Ayşe Güneş', 'Istanbul', 'Head of Support'],
    [1032, 'Deniz Koç', 'Istanbul', 'Support Specialist'],
    [1033, 'Felix Krüger', 'Berlin', 'Support Specialist'],
    [1034, 'Büşra Yavuz', 'Istanbul', 'Support Specialist'],
    [1035, 'Kerem Işık', 'Istanbul', 'Support Specialist'],
    [1036, 'Olena Marchuk', 'Berlin', 'Support Specialist'],
    [1037, 'Selin Acar', 'Istanbul', 'Technical Writer'],
    [1038, 'Uğur Taş', 'Istanbul', 'Trainer'],
  ),
  ...team(
    'Finance',
    DIRECTOR,
    [1039, 'Birgit Engel', 'Berlin', 'Head of Finance'],
    [1040, 'Yusuf Kaplan', 'Istanbul', 'Accountant'],
    [1041, 'Theresa Winkler', 'Berlin', 'Controller'],
    [1042, 'Minh Pham', 'Berlin', 'Accountant'],
    [1043, 'Gül Özkan', 'Istanbul', 'Purchasing Officer'],
  ),
  ...team(
    'Marketing',
    DIRECTOR,
    [1044, 'Julian Seidel', 'Berlin', 'Head of Marketing'],
    [1045, 'Ceren Aydın', 'Istanbul', 'Content Editor'],
    [1046, 'Sofia Conti', 'Berlin', 'Graphic Designer'],
    [1047, 'Barış Uçar', 'Istanbul', 'Campaign Planner'],
    [1048, 'Maja Lorenz', 'Berlin', 'Events Coordinator'],
    [1049, 'Idris Bello', 'Berlin', 'Marketing Analyst'],
  ),
  ...team(
    'Operations',
    DIRECTOR,
    [1050, 'Hakan Sezer', 'Istanbul', 'Head of Operations'],
    [1051, 'Anja Böhm', 'Berlin', 'Office Coordinator'],
    [1052, 'Pınar Ateş', 'Istanbul', 'Office and HR Coordinator'],
    [1053, 'Lukas Franke', 'Berlin', 'Logistics Planner'],
    [1054, 'Tolga Bayram', 'Istanbul', 'Logistics Planner'],
    [1055, 'Ingrid Dahl', 'Berlin', 'Quality Analyst'],
    [1056, 'Serkan Ünal', 'Istanbul', 'Field Technician'],
    [1057, 'Niklas Pohl', 'Berlin', 'Field Technician'],
    [1058, 'Esra Korkmaz', 'Istanbul', 'Dispatcher'],
    [1059, 'Rafael Souza', 'Berlin', 'Warehouse Lead'],
    [1060, 'Özge Duran', 'Istanbul', 'Planner'],
  ),
];
