import { bilingual } from 'keelson/core';
import type { UserRole } from './roles.js';

type Text = readonly [english: string, turkish: string];

/** What `permissionsByRole` gives, in words. Change the two together. */
const roles: Record<Exclude<UserRole, 'employee' | 'manager'>, { label: Text; allows: Text }> = {
  hr: {
    label: ['HR', 'İK'],
    allows: [
      'Keeps employees’ records, documents and cases, and reveals salaries, IBANs and other masked values. Decides and corrects leave, approves changes, runs checklists, hands months over to payroll, and sets up policies, holidays and shutdowns. Opens the reports on staff, sickness and leave.',
      'Çalışan kayıtlarını, belgelerini ve vakalarını tutar; maaş, IBAN ve diğer maskeli değerleri görür. İzinleri onaylar ve düzeltir, değişiklikleri onaylar, kontrol listelerini yürütür, bordroyu teslim eder; politikaları, tatilleri ve toplu izinleri tanımlar. Çalışan, hastalık ve izin raporlarını açar.',
    ],
  },
  clerk: {
    label: ['Clerk', 'Özlük memuru'],
    allows: [
      'Adds, edits and exports employees. Opens the reports on headcount and turnover. Sees no masked values, documents or cases, and no more of others’ leave than a colleague does.',
      'Çalışan ekler, düzenler ve dışa aktarır; çalışan sayısı ve personel devri raporlarını açar. Maskeli değerleri, belgeleri ve vakaları görmez; başkalarının izinlerini ancak bir iş arkadaşı kadar görür.',
    ],
  },
  sales: {
    label: ['Sales', 'Satış'],
    allows: [
      'Sees and exports companies, contacts and deals, adds new ones, and changes their own.',
      'Firmaları, kişileri ve fırsatları görür ve dışa aktarır; yenilerini ekler, kendisine ait olanları değiştirir.',
    ],
  },
  'sales-lead': {
    label: ['Sales lead', 'Satış yöneticisi'],
    allows: [
      'Does all that Sales does, for everyone’s records. Reveals any contact’s details, and approves discounts.',
      'Satış rolünün yaptığı her şeyi herkesin kayıtlarında yapar. Tüm kişilerin iletişim bilgilerini görür, indirimleri onaylar.',
    ],
  },
  finance: {
    label: ['Finance', 'Finans'],
    allows: [
      'Sees companies and deals, exports deals, and gives the second approval of large discounts.',
      'Firmaları ve fırsatları görür, fırsatları dışa aktarır, yüksek indirimlere ikinci onayı verir.',
    ],
  },
  admin: {
    label: ['Admin', 'Sistem yöneticisi'],
    allows: [
      'Gives other users their roles. Manages offices, added fields, scripts, jobs and mail, imports and exports employees, and reads the audit trail and the reports on headcount and turnover. Approves a change when nobody in HR can.',
      'Diğer kullanıcılara rol verir. Ofisleri, ek alanları, betikleri, işleri ve e-postaları yönetir; çalışanları içe ve dışa aktarır, denetim kaydını ve çalışan sayısı ile personel devri raporlarını okur. İK’dan kimse onaylayamıyorsa değişiklikleri onaylar.',
    ],
  },
  privacy: {
    label: ['Privacy', 'Veri koruma'],
    allows: [
      'Reads employees, contacts and the audit trail. Hands out a person’s full data file, erases people, and places legal holds.',
      'Çalışanları, kişileri ve denetim kaydını okur. Bir kişinin tüm verilerini dosya olarak verir, kişileri siler ve yasal saklama uygular.',
    ],
  },
  monitor: {
    label: ['Monitoring', 'İzleme'],
    allows: [
      'Reads the server’s metrics, and no records. It is meant for a monitoring tool’s account.',
      'Sunucu ölçümlerini okur, hiçbir kaydı görmez. İzleme aracının hesabı içindir.',
    ],
  },
};

export const roleMessages = bilingual(
  Object.fromEntries(
    Object.entries(roles).flatMap(([role, { label, allows }]) => [
      [`choice.User.roles.${role}`, label],
      [`choice.User.providerRoles.${role}`, label],
      [`hint.User.roles.${role}`, allows],
    ]),
  ),
);
