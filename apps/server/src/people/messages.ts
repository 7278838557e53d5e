import { bilingual } from 'keelson/core';
import type { TermField } from './terms/history.js';
import { type Weekday, weekdays } from './work-week.js';

const dayNames: Record<Weekday, [string, string]> = {
  mon: ['Monday', 'Pazartesi'],
  tue: ['Tuesday', 'Salı'],
  wed: ['Wednesday', 'Çarşamba'],
  thu: ['Thursday', 'Perşembe'],
  fri: ['Friday', 'Cuma'],
  sat: ['Saturday', 'Cumartesi'],
  sun: ['Sunday', 'Pazar'],
};

const workWeekChoices = ['Employee', 'EmploymentTerm', 'Office'].flatMap((model) =>
  weekdays.flatMap((day): [string, [string, string]][] => {
    const [key, [en, tr]] = [`choice.${model}.workWeek.${day}`, dayNames[day]];
    return [
      [key, [en, tr]],
      [`${key}_am`, [`${en} morning`, `${tr} sabahı`]],
      [`${key}_pm`, [`${en} afternoon`, `${tr} öğleden sonra`]],
    ];
  }),
);

const termNames: Record<TermField, [string, string]> = {
  office: ['Office', 'Ofis'],
  department: ['Department', 'Departman'],
  jobTitle: ['Job title', 'Görev'],
  manager: ['Manager', 'Yönetici'],
  policy: ['Leave policy', 'İzin politikası'],
  workWeek: ['Work week', 'Çalışma günleri'],
  salary: ['Salary', 'Maaş'],
};

const termLabels = ['field.Employee', 'field.EmploymentTerm', 'choice.EmploymentTerm.changed'].flatMap(
  (prefix) => Object.entries(termNames).map(([field, names]) => [`${prefix}.${field}`, names] as const),
);

export const peopleMessages = bilingual({
  ...Object.fromEntries([...workWeekChoices, ...termLabels]),
  'section.employment': ['Employment', 'İş bilgileri'],
  'section.contact': ['Contact', 'İletişim'],
  'section.confidential': ['Confidential', 'Gizli bilgiler'],

  'resource.employees': ['Employees', 'Çalışanlar'],
  'model.Employee': ['Employee', 'Çalışan'],
  'field.Employee.staffNumber': ['Staff number', 'Sicil numarası'],
  'field.Employee.name': ['Name', 'Ad soyad'],
  'field.Employee.email': ['Work e-mail', 'İş e-postası'],
  'field.Employee.hireDate': ['Hire date', 'İşe giriş tarihi'],
  'field.Employee.probationEndDate': ['Probation ends', 'Deneme süresi bitişi'],
  'field.Employee.endDate': ['End date', 'İşten çıkış tarihi'],
  'field.Employee.address': ['Address', 'Adres'],
  'field.Employee.phone': ['Phone', 'Telefon'],
  'field.Employee.emergencyContact': ['Emergency contact', 'Acil durumda aranacak kişi'],
  'field.Employee.birthDate': ['Date of birth', 'Doğum tarihi'],
  'field.Employee.nationalId': ['National ID', 'Kimlik numarası'],
  'field.Employee.privateEmail': ['Private e-mail', 'Kişisel e-posta'],
  'field.Employee.iban': ['IBAN', 'IBAN'],
  'field.Employee.notes': ['Notes', 'Notlar'],
  'field.Employee.documents': ['Documents', 'Belgeler'],
  'hint.Employee.documents': [
    'HR sees them all, and the employee those that are shared.',
    'İK tümünü, çalışan yalnızca paylaşılanları görür.',
  ],
  'related.Employee.manager': ['Direct reports', 'Bağlı çalışanlar'],
  'hint.Employee.emergencyContact': ['A name and a phone number.', 'Adı ve telefon numarası.'],
  'hint.Employee.endDate': ['The last day of work.', 'Son çalışma günü.'],
  'hint.Employee.policy': ['Leave empty to use the office’s.', 'Ofisinkini kullanmak için boş bırakın.'],
  'hint.Employee.workWeek': ['Leave empty to use the office’s.', 'Ofisinkini kullanmak için boş bırakın.'],
  'invalid.ends_before_hire': [
    'The end date cannot be before the hire date.',
    'İşten çıkış tarihi işe giriş tarihinden önce olamaz.',
  ],
  'invalid.outside_offices': [
    'This is outside the offices that you act for.',
    'Bu, yetkili olduğunuz ofislerin dışında.',
  ],
  'invalid.elsewhere_then': [
    'On that day the person works at an office that you do not act for.',
    'Kişi o gün, yetkili olmadığınız bir ofiste çalışıyor.',
  ],
  'problem.outside_offices': [
    'This would affect an office that you do not act for.',
    'Bu işlem, yetkili olmadığınız bir ofisi etkiler.',
  ],
  'invalid.probation_before_hire': [
    'Probation cannot end before the hire date.',
    'Deneme süresi işe giriş tarihinden önce bitemez.',
  ],
  'invalid.reporting_cycle': [
    'This would make the employee report to themselves.',
    'Bu seçim çalışanı kendi kendisine bağlar.',
  ],
  'invalid.born_in_future': [
    'This date is still to come. Check the year.',
    'Bu tarih henüz gelmedi. Yılı kontrol edin.',
  ],
  'invalid.implausible_year': [
    'Check the year. Enter a date from {first} to {last}.',
    'Yılı kontrol edin. {first} ile {last} arasında bir tarih girin.',
  ],
  'invalid.manager_has_left': [
    'This person’s last day was {date}. Choose another manager, or correct their end date.',
    'Bu kişinin son çalışma günü {date}. Başka bir yönetici seçin ya da çıkış tarihini düzeltin.',
  ],
  'invalid.before_first_day': [
    'A change cannot begin before the hire date, {date}.',
    'Değişiklik işe giriş tarihinden ({date}) önce başlayamaz.',
  ],
  'invalid.overlaps_employment': [
    'The earlier employment lasts until {date}. Enter a later date.',
    'Önceki çalışma dönemi {date} tarihine kadar sürüyor. Daha ileri bir tarih girin.',
  ],
  'invalid.office_change_ahead': [
    'A change to an office cannot be planned. Save it on its first day or later.',
    'Ofis değişikliği ileri tarihli olamaz. İlk gününde ya da daha sonra kaydedin.',
  ],
  'problem.still_employed': [
    'This employee has no end date. Enter it before you hire them again.',
    'Bu çalışanın çıkış tarihi yok. Yeniden işe almadan önce çıkış tarihini girin.',
  ],
  'problem.own_employment': [
    'Nobody changes their own periods of employment. Ask a colleague in HR.',
    'Kimse kendi çalışma dönemlerini değiştiremez. İK’dan başka birine başvurun.',
  ],
  'invalid.array_not_empty': ['Choose at least one.', 'En az birini seçin.'],

  'resource.employment-terms': ['Terms of employment', 'Çalışma koşulları'],
  'model.EmploymentTerm': ['Term of employment', 'Çalışma koşulu'],
  'field.EmploymentTerm.employee': ['Employee', 'Çalışan'],
  'field.EmploymentTerm.effectiveOn': ['From', 'Başlangıç'],
  'field.EmploymentTerm.planned': ['Planned', 'Planlandı'],
  'field.EmploymentTerm.changed': ['Changed', 'Değişen'],
  'model.PastEmployment': ['Earlier employment', 'Önceki çalışma dönemi'],
  'field.PastEmployment.hireDate': ['Hire date', 'İşe giriş tarihi'],
  'field.PastEmployment.endDate': ['End date', 'İşten çıkış tarihi'],

  'resource.offices': ['Offices', 'Ofisler'],
  'model.Office': ['Office', 'Ofis'],
  'field.Office.name': ['Name', 'Ad'],
  'field.Office.timeZone': ['Time zone', 'Saat dilimi'],
  'field.Office.policy': ['Default leave policy', 'Varsayılan izin politikası'],
  'field.Office.workWeek': ['Work week', 'Çalışma günleri'],

  'resource.cases': ['Cases', 'Vakalar'],
  'model.Case': ['Case', 'Vaka'],
  'field.Case.employee': ['Employee', 'Çalışan'],
  'field.Case.title': ['Title', 'Başlık'],
  'field.Case.details': ['Details', 'Ayrıntılar'],
});
