import { bilingual } from 'keelson/core';

export const shutdownMessages = bilingual({
  'resource.shutdowns': ['Shutdowns', 'Toplu izinler'],
  'model.Shutdown': ['Shutdown', 'Toplu izin'],
  'field.Shutdown.name': ['Name', 'Ad'],
  'hint.Shutdown.name': ['People see it on their leave.', 'Çalışanlar bu adı izinlerinde görür.'],
  'field.Shutdown.office': ['Office', 'Ofis'],
  'field.Shutdown.startDate': ['First day', 'İlk gün'],
  'field.Shutdown.endDate': ['Last day', 'Son gün'],
  'field.Shutdown.startsAtNoon': ['Starts at noon', 'Öğlen başlar'],
  'field.Shutdown.endsAtNoon': ['Ends at noon', 'Öğlen biter'],
  'field.Shutdown.type': ['Booked as', 'İzin türü'],
  'hint.Shutdown.type': [
    'Saving first shows what would be booked.',
    'Kaydetmeden önce hangi izinlerin yazılacağı gösterilir.',
  ],
  'field.Shutdown.takenBack': ['Taken back', 'Geri alındı'],
  'field.LeaveRequest.shutdown': ['Shutdown', 'Toplu izin'],
  'workflow.LeaveRequest.book': ['Book for a shutdown', 'Toplu izin olarak yaz'],
  'workflow.LeaveRequest.release': ['Cancel after a change of office', 'Ofis değişikliği nedeniyle iptal et'],
  'workflow.LeaveRequest.take_back': ['Take the shutdown back', 'Toplu izni geri al'],

  'action.shutdowns.take-back': ['Take back', 'Geri al'],
  'action.shutdowns.take-back.confirm': [
    'All leave that this shutdown booked is cancelled, and the days go back to people’s balances. Their own requests stay.',
    'Bu toplu iznin yazdığı tüm izinler iptal edilir ve günler bakiyelere döner. Çalışanların kendi talepleri kalır.',
  ],

  'invalid.shutdown_overlap': [
    'This office already has a shutdown on some of these days.',
    'Bu ofiste bu günlerin bir kısmı için zaten toplu izin var.',
  ],
  'invalid.shutdown_too_long': [
    'A shutdown can last {days} days at most.',
    'Toplu izin en fazla {days} gün sürebilir.',
  ],
  'invalid.shutdown_as_sickness': [
    'A shutdown cannot be booked as sickness.',
    'Toplu izin hastalık olarak yazılamaz.',
  ],
  'invalid.own_shutdown': [
    'This would book nobody’s leave but yours. Ask a colleague in HR, or request the days.',
    'Bu, yalnızca size izin yazar. İK’dan başka birinden isteyin ya da izin talebi oluşturun.',
  ],
});
