import { bilingual } from 'keelson/core';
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

const workWeekChoices = ['Employee', 'Office'].flatMap((model) =>
  weekdays.map((day) => [`choice.${model}.workWeek.${day}`, dayNames[day]] as const),
);

export const peopleMessages = bilingual({
  ...Object.fromEntries(workWeekChoices),
  'section.employment': ['Employment', 'İş bilgileri'],
  'section.confidential': ['Confidential', 'Gizli bilgiler'],

  'resource.employees': ['Employees', 'Çalışanlar'],
  'model.Employee': ['Employee', 'Çalışan'],
  'field.Employee.staffNumber': ['Staff number', 'Sicil numarası'],
  'field.Employee.name': ['Name', 'Ad soyad'],
  'field.Employee.email': ['Work e-mail', 'İş e-postası'],
  'field.Employee.office': ['Office', 'Ofis'],
  'field.Employee.department': ['Department', 'Departman'],
  'field.Employee.jobTitle': ['Job title', 'Görev'],
  'field.Employee.manager': ['Manager', 'Yönetici'],
  'field.Employee.hireDate': ['Hire date', 'İşe giriş tarihi'],
  'field.Employee.endDate': ['End date', 'İşten çıkış tarihi'],
  'field.Employee.policy': ['Leave policy', 'İzin politikası'],
  'field.Employee.workWeek': ['Work week', 'Çalışma günleri'],
  'field.Employee.birthDate': ['Date of birth', 'Doğum tarihi'],
  'field.Employee.nationalId': ['National ID', 'Kimlik numarası'],
  'field.Employee.privateEmail': ['Private e-mail', 'Kişisel e-posta'],
  'field.Employee.iban': ['IBAN', 'IBAN'],
  'field.Employee.salary': ['Salary', 'Maaş'],
  'field.Employee.notes': ['Notes', 'Notlar'],
  'related.Employee.manager': ['Direct reports', 'Bağlı çalışanlar'],
  'hint.Employee.endDate': ['The last day of work.', 'Son çalışma günü.'],
  'hint.Employee.policy': ['Leave empty to use the office’s.', 'Ofisinkini kullanmak için boş bırakın.'],
  'hint.Employee.workWeek': ['Leave empty to use the office’s.', 'Ofisinkini kullanmak için boş bırakın.'],
  'invalid.ends_before_hire': [
    'The end date cannot be before the hire date.',
    'İşten çıkış tarihi işe giriş tarihinden önce olamaz.',
  ],
  'invalid.reporting_cycle': [
    'This would make the employee report to themselves.',
    'Bu seçim çalışanı kendi kendisine bağlar.',
  ],
  'invalid.array_not_empty': ['Choose at least one.', 'En az birini seçin.'],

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
