import { bilingual } from 'keelson/core';

export const fileMessages = bilingual({
  'problem.damaged_file': [
    'This file is damaged, and cannot be decrypted. Restore it from a backup, or upload it again.',
    'Bu dosya bozulmuş ve şifresi çözülemiyor. Yedekten geri yükleyin veya yeniden yükleyin.',
  ],
  'problem.file_over_limit': ['A file can have at most {max}.', 'Bir dosya en fazla {max} olabilir.'],
  'problem.upload_broken': [
    'The file did not arrive whole. Send it again.',
    'Dosya eksik ulaştı. Yeniden gönderin.',
  ],
  'problem.upload_too_slow': [
    'The upload took too long. Send it again.',
    'Yükleme çok uzun sürdü. Yeniden gönderin.',
  ],
  'problem.file_cannot_wait': [
    'This change would need an approval, and a file cannot wait for one.',
    'Bu değişiklik onay gerektiriyor, ancak dosyalar onay bekleyemez.',
  ],
  'invalid.missing_file': [
    'Send the file as the multipart field "file".',
    'Dosyayı "file" adlı multipart alanında gönderin.',
  ],
  'invalid.one_file': ['Send one file at a time.', 'Her seferinde tek dosya gönderin.'],
  'invalid.file_name': [
    'Give the file a name of at most {max} characters.',
    'Dosyaya en fazla {max} karakterlik bir ad verin.',
  ],
  'invalid.file_type': [
    'Choose a file of one of these types: {types}.',
    'Şu türlerden birinde dosya seçin: {types}.',
  ],
  'invalid.file_content': [
    'The name ends in .{ending}, but the file is damaged or of another type.',
    'Dosyanın adı .{ending} ile bitiyor, ancak dosya bozuk ya da başka türde.',
  ],
  'invalid.file_empty': ['The file is empty.', 'Dosya boş.'],
  'invalid.too_many_files': [
    'There is room for {max} files. Delete one first.',
    'En fazla {max} dosya eklenebilir. Önce birini silin.',
  ],
});
