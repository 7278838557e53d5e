import { bilingual } from 'keelson/core';

export const usersMessages = bilingual({
  'resource.users': ['Users', 'Kullanıcılar'],
  'model.User': ['User', 'Kullanıcı'],
  'menu.unmatched': ['Unmatched people', 'Eşleşmeyen kişiler'],
  'audit.action.grant': ['Role granted by command', 'Komutla rol verme'],
  'eraser.user': ['User account, sessions and tokens', 'Kullanıcı hesabı, oturumlar ve anahtarlar'],

  'section.sign_in': ['Sign-in', 'Oturum açma'],
  'field.User.displayName': ['Name', 'Ad soyad'],
  'field.User.name': ['User name', 'Kullanıcı adı'],
  'field.User.email': ['Verified e-mail', 'Doğrulanmış e-posta'],
  'field.User.employee': ['Employee', 'Çalışan'],
  'field.User.unmatched': ['Why unmatched', 'Eşleşmeme nedeni'],
  'field.User.roles': ['Roles', 'Roller'],
  'field.User.offices': ['Limited to offices', 'Sınırlı olduğu ofisler'],
  'field.User.providerRoles': ['Roles from the provider', 'Sağlayıcıdan gelen roller'],
  'field.User.groupsWithheld': [
    'In too many groups for the provider to send',
    'Grupları, sağlayıcının gönderemeyeceği kadar çok',
  ],
  'field.User.disabled': ['Disabled', 'Devre dışı'],
  'field.User.ignoredEndDate': ['Signs in despite the end date', 'Şu çıkış tarihine rağmen giriş yapar'],
  'hint.User.employee': [
    'Employee and manager rights follow from this record.',
    'Çalışan ve yönetici yetkileri bu kayıttan gelir.',
  ],
  'hint.User.offices': [
    'Leave it empty for all offices. With a limit, HR and Clerk count only for the people who work there, and Admin and Privacy give only those people’s records and audit trail.',
    'Tüm ofisler için boş bırakın. Sınır varsa İK ve Özlük memuru rolleri yalnızca orada çalışanlar için geçerlidir; Sistem yöneticisi ve Veri koruma rolleri ise yalnızca bu kişilerin kayıtlarına ve denetim kaydına erişim verir.',
  ],
  'hint.User.disabled': [
    'Ends their sessions and tokens at once, and removes their passkeys.',
    'Oturumlarını ve anahtarlarını hemen sonlandırır, geçiş anahtarlarını kaldırır.',
  ],
  'choice.User.unmatched.no_verified_email': ['No verified e-mail address', 'Doğrulanmış e-posta adresi yok'],
  'choice.User.unmatched.no_employee': ['No employee has this address', 'Bu adrese sahip çalışan yok'],
  'choice.User.unmatched.several_employees': [
    'Several employees have this address',
    'Bu adres birden çok çalışanda var',
  ],
  'choice.User.unmatched.employee_taken': [
    'The employee has another user',
    'Çalışanın başka bir kullanıcısı var',
  ],
  'invalid.own_rights': [
    'You cannot change your own rights. Ask another admin.',
    'Kendi yetkilerinizi değiştiremezsiniz. Başka bir sistem yöneticisine başvurun.',
  ],
  'users.mail.token_pause': [
    'Sign in to keep your tokens working',
    'Anahtarlarınızın çalışması için oturum açın',
  ],
  'users.mail.token_pause.text': [
    'You have not signed in for a while, so your tokens pause on {date}. Scripts and agents that use them then stop until you sign in. Signing in once is enough.',
    'Bir süredir oturum açmadığınız için anahtarlarınız {date} tarihinde duraklatılır. Bunları kullanan betikler ve ajanlar, siz oturum açana kadar çalışmaz. Bir kez oturum açmanız yeterlidir.',
  ],

  'demo_user.employee': [
    'Requests leave and sees their own record.',
    'İzin talep eder ve kendi kaydını görür.',
  ],
  'demo_user.manager': ['Approves the leave of their team.', 'Ekibinin izinlerini onaylar.'],
  'demo_user.hr': [
    "Manages everyone's records and cases, reveals masked values, approves leave.",
    'Tüm kayıtları ve vakaları yönetir, maskeli değerleri görür, izinleri onaylar.',
  ],
  'demo_user.hr2': [
    'A second HR officer, for steps that need two people.',
    'İki kişi gerektiren adımlar için ikinci bir İK uzmanı.',
  ],
  'demo_user.hr-istanbul': [
    'HR for the Istanbul office only.',
    'Yalnızca İstanbul ofisinden sorumlu İK uzmanı.',
  ],
  'demo_user.clerk': [
    'Edits and exports employees, and only ever sees masks.',
    'Çalışanları düzenler ve dışa aktarır; yalnızca maskeleri görür.',
  ],
  'demo_user.sales': [
    'Works on companies, contacts and deals.',
    'Firmalar, kişiler ve fırsatlar üzerinde çalışır.',
  ],
  'demo_user.sales-lead': ["Oversees the sales team's deals.", 'Satış ekibinin fırsatlarını yönetir.'],
  'demo_user.finance': [
    'Gives the second approval of large discounts.',
    'Yüksek indirimlere ikinci onayı verir.',
  ],
  'demo_user.admin': [
    'Imports spreadsheets, and manages users, jobs and schedules.',
    'Tabloları içe aktarır; kullanıcıları, işleri ve zamanlamaları yönetir.',
  ],
  'demo_user.privacy': [
    'Reads the audit trail, and handles access and erasure requests.',
    'Denetim kaydını okur, erişim ve silme taleplerini yürütür.',
  ],
});
