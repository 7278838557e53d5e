import { bilingual } from 'keelson/core';

export const auditMessages = bilingual({
  'menu.audit': ['Audit trail', 'Denetim kaydı'],
  'model.AuditEntry': ['Audit entry', 'Denetim kaydı'],

  'problem.audit_unavailable': [
    'The audit trail cannot be written just now, so nothing was shown or changed. Try again shortly.',
    'Denetim kaydı şu anda yazılamadığı için hiçbir şey gösterilmedi ve değiştirilmedi. Birazdan yeniden deneyin.',
  ],
  'problem.audit_export_too_large': [
    'A file of this type holds at most {max} entries. Narrow the filters, or choose another type.',
    'Bu türdeki bir dosya en fazla {max} kayıt alır. Filtreleri daraltın ya da başka bir tür seçin.',
  ],

  'audit.kind.create': ['Creation', 'Oluşturma'],
  'audit.kind.update': ['Change', 'Değişiklik'],
  'audit.kind.delete': ['Deletion', 'Silme'],
  'audit.kind.restore': ['Restore', 'Geri alma'],
  'audit.kind.import': ['Import', 'İçe aktarma'],
  'audit.kind.transition': ['Workflow step', 'İş akışı adımı'],
  'audit.kind.action': ['Action', 'İşlem'],
  'audit.kind.read': ['View', 'Görüntüleme'],
  'audit.action.download': ['Download', 'İndirme'],
  'audit.kind.reveal': ['Reveal', 'Maske kaldırma'],
  'audit.kind.export': ['Export', 'Dışa aktarma'],
  'audit.kind.sign-in': ['Sign-in', 'Oturum'],
  'audit.kind.erasure': ['Erasure', 'Kişisel veri silme'],
  'audit.kind.retention': ['Retention', 'Saklama süresi dolumu'],
  'audit.kind.rotation': ['Change of encryption', 'Şifreleme değişikliği'],
  'audit.kind.masking': ['Past values masked', 'Geçmiş değerler maskelendi'],
  'audit.action.audit.verify': ['Check of the trail', 'Denetim kaydını doğrulama'],

  'audit.fault.edited': [
    'Entry {entry} was changed after it was sealed.',
    '{entry} numaralı kayıt mühürlendikten sonra değiştirilmiş.',
  ],
  'audit.fault.removed': ['Entry {entry} was removed.', '{entry} numaralı kayıt silinmiş.'],
  'audit.fault.unsealed': [
    'Entry {entry} has no link in the chain: it was slipped in, or its link was removed.',
    '{entry} numaralı kaydın zincirde halkası yok: sonradan eklenmiş ya da halkası silinmiş.',
  ],
  'audit.fault.chain_broken': [
    'The chain breaks at entry {entry}: a link was changed or removed, or the secret is not the one it was sealed with.',
    'Zincir {entry} numaralı kayıtta kopuyor: bir halka değiştirilmiş veya silinmiş ya da gizli anahtar farklı.',
  ],
  'audit.fault.cut_off': [
    'Its end was cut off: the anchor covers {anchored} entries, and only {checked} are left.',
    'Sonu kesilmiş: çapa {anchored} kaydı kapsıyor, ancak yalnızca {checked} kayıt kalmış.',
  ],
  'audit.fault.anchor_differs': [
    'At entry {entry} the chain is not the one that the anchor was taken from.',
    'Zincir, {entry} numaralı kayıtta çapanın alındığı zincirden farklı.',
  ],

  'field.AuditEntry.id': ['Entry', 'Kayıt no'],
  'field.AuditEntry.at': ['Time', 'Zaman'],
  'field.AuditEntry.user': ['User', 'Kullanıcı'],
  'field.AuditEntry.userName': ['Name of user', 'Kullanıcının adı'],
  'field.AuditEntry.kind': ['Kind', 'Tür'],
  'field.AuditEntry.ok': ['Succeeded', 'Başarılı'],
  'field.AuditEntry.screen': ['Screen', 'Ekran'],
  'field.AuditEntry.action': ['Action', 'İşlem'],
  'field.AuditEntry.model': ['Record type', 'Kayıt türü'],
  'field.AuditEntry.record': ['Record', 'Kayıt'],
  'field.AuditEntry.label': ['Name of record', 'Kaydın adı'],
  'field.AuditEntry.changes': ['Changes', 'Değişiklikler'],
  'field.AuditEntry.revealed': ['Revealed fields', 'Maskesi kaldırılan alanlar'],
  'field.AuditEntry.reads': ['Records viewed', 'Görüntülenen kayıtlar'],
  'field.AuditEntry.export': ['Export', 'Dışa aktarma'],
  'field.AuditEntry.reason': ['Reason or comment', 'Gerekçe veya yorum'],
  'field.AuditEntry.requestId': ['Request', 'İstek'],
});
