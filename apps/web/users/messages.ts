import { defineMessages } from '#ui';

export const useMessages = defineMessages('users', {
  en: {
    rights: 'What this user may do',
    limitedTo: (offices: string) =>
      `For other people’s records and leave, their roles count only in: ${offices}.`,
    deletedOffice: 'an office that has been deleted',
    employeeRole: 'Employee',
    employeeAllows:
      'Sees their own record and requests leave. As a manager, also sees their reports and decides their leave.',
    leftWithLimit:
      'Because of the limit, this gives only the records and the audit trail of the people there.',
    noRights: 'Nothing yet. Link an employee, or give a role.',
    isDisabled: 'Nothing, while they are disabled.',
    notLinked: 'Your sign-in is not linked to an employee yet',
    reasons: {
      no_verified_email: 'Your identity provider did not confirm your e-mail address.',
      no_employee: 'No current employee has your e-mail address as their work address.',
      several_employees: 'More than one employee has your e-mail address.',
      employee_taken: 'The employee with your e-mail address is linked to another sign-in.',
    },
    whatNext:
      'Until it is, you have no record or leave here. An administrator can see you on a list and link you; or ask HR to correct your address, and sign in again.',
    title: 'Unmatched people',
    description:
      'These people signed in, but no single employee has their verified work e-mail. Each of their sign-ins tries again, so correcting the employee’s address is enough.',
    nobody: 'Everyone is matched',
    nobodyHint: 'People are linked to their employee record when they first sign in.',
    name: 'Name',
    email: 'E-mail',
    why: 'Why',
    actions: 'Actions',
    link: 'Link',
    linkTitle: (name: string) => `Link ${name} to an employee`,
    employee: 'Employee',
    employeeHint: 'They will see this employee’s record and leave, and manage their team.',
    linked: 'Linked',
    groupsWithheld: 'Some of your roles may be missing',
    groupsWithheldHint:
      'You are in more groups than your identity provider sends at sign-in, so you have no roles from groups. Ask an administrator to give you your roles directly, or as app roles.',
    passkeyCode: 'Passkey code',
    passkeyCodeTitle: (name: string) => `Passkey code for ${name}`,
    passkeyCodeHint:
      'With this code they can add their first passkey, or replace a lost one. Make sure that it is really they who ask: see them or call them.',
    makeCode: 'Make code',
    passkeyCodeShown: (until: string) =>
      `Tell them in person or by phone, and not by work mail or chat. They enter it under “Sessions and tokens”. It works once, until ${until}, and is not shown again.`,
  },
  tr: {
    rights: 'Bu kullanıcının yetkileri',
    limitedTo: (offices: string) =>
      `Başkalarının kayıtları ve izinleri için rolleri yalnızca şuralarda geçerlidir: ${offices}.`,
    deletedOffice: 'silinmiş bir ofis',
    employeeRole: 'Çalışan',
    employeeAllows:
      'Kendi kaydını görür ve izin talep eder. Yöneticiyse ekibini de görür ve izinlerine karar verir.',
    leftWithLimit: 'Sınır nedeniyle yalnızca oradaki kişilerin kayıtlarına ve denetim kaydına erişim verir.',
    noRights: 'Henüz yetkisi yok. Bir çalışanla eşleştirin veya rol verin.',
    isDisabled: 'Devre dışı olduğu sürece hiçbir yetkisi yok.',
    notLinked: 'Hesabınız henüz bir çalışanla eşleştirilmedi',
    reasons: {
      no_verified_email: 'Kimlik sağlayıcınız e-posta adresinizi doğrulamadı.',
      no_employee: 'İş e-postası sizin adresiniz olan aktif bir çalışan yok.',
      several_employees: 'E-posta adresiniz birden çok çalışanda kayıtlı.',
      employee_taken: 'E-posta adresinize sahip çalışan başka bir hesapla eşleştirilmiş.',
    },
    whatNext:
      'Eşleştirilene kadar burada kaydınız ve izinleriniz görünmez. Sistem yöneticisi sizi listesinde görüp eşleştirebilir; ya da İK’dan adresinizi düzeltmesini isteyip yeniden oturum açın.',
    title: 'Eşleşmeyen kişiler',
    description:
      'Bu kişiler oturum açtı, ancak doğrulanmış iş e-postaları tek bir çalışanla eşleşmedi. Her oturum açışta yeniden denenir; çalışanın adresini düzeltmek yeterlidir.',
    nobody: 'Herkes eşleşti',
    nobodyHint: 'Kişiler ilk kez oturum açtıklarında çalışan kayıtlarıyla eşleştirilir.',
    name: 'Ad soyad',
    email: 'E-posta',
    why: 'Neden',
    actions: 'İşlemler',
    link: 'Eşleştir',
    linkTitle: (name: string) => `${name} için çalışan seçin`,
    employee: 'Çalışan',
    employeeHint: 'Bu çalışanın kaydını ve izinlerini görür, ekibini yönetir.',
    linked: 'Eşleştirildi',
    groupsWithheld: 'Bazı rolleriniz eksik olabilir',
    groupsWithheldHint:
      'Kimlik sağlayıcınızın oturum açarken gönderebildiğinden daha çok gruba üyesiniz; bu yüzden gruplardan gelen rolleriniz yok. Sistem yöneticisinden rollerinizi doğrudan ya da uygulama rolü olarak vermesini isteyin.',
    passkeyCode: 'Geçiş anahtarı kodu',
    passkeyCodeTitle: (name: string) => `${name} için geçiş anahtarı kodu`,
    passkeyCodeHint:
      'Kişi bu kodla ilk geçiş anahtarını ekleyebilir ya da kaybolanın yerine yenisini alabilir. İsteyenin gerçekten o olduğundan emin olun: yüz yüze görüşün ya da arayın.',
    makeCode: 'Kod oluştur',
    passkeyCodeShown: (until: string) =>
      `Kodu iş e-postası ya da sohbetle değil, yüz yüze veya telefonla iletin. “Oturumlar ve anahtarlar” sayfasında girilir. ${until} tarihine kadar bir kez kullanılır ve bir daha gösterilmez.`,
  },
});
