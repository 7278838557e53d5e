import { defineMessages } from '#ui';

export const useMessages = defineMessages('planning', {
  en: {
    preview: 'What this books',
    book: 'Book',
    booked: 'Booked',
    bookRest: 'Book open days',
    bookRestHint:
      'Days become open when someone joins the office, or their own request falls through. Anyone whose booking was cancelled or shortened is left alone.',
    people: 'People',
    days: 'Days booked',
    nothing: 'There is no working time to book.',
    covered: 'Nobody goes below zero.',
    leftOut:
      'You are left out, since nobody gives themselves paid days. Request them, or ask a colleague in HR to choose “Book open days”.',
    belowZero: 'Below zero',
    waiting: 'Requests that still wait',
    waitingHint: 'Nothing is booked in their place. If one is rejected, use “Book open days”.',
    employee: 'Employee',
    left: 'Left afterwards',
    dates: 'Dates',
  },
  tr: {
    preview: 'Yazılacak izinler',
    book: 'İzinleri yaz',
    booked: 'Yazılan izinler',
    bookRest: 'Açık günleri yaz',
    bookRestHint:
      'Ofise biri katıldığında ya da birinin kendi talebi düştüğünde günler açık kalır. İzni iptal edilen veya kısaltılan kişilere dokunulmaz.',
    people: 'Kişi',
    days: 'Yazılan gün',
    nothing: 'İzin yazılacak çalışma günü yok.',
    covered: 'Kimsenin bakiyesi eksiye düşmüyor.',
    leftOut:
      'Kimse kendine ücretli izin yazamadığı için size izin yazılmaz. İzin talebi oluşturun ya da İK’dan başka birinden “Açık günleri yaz”ı seçmesini isteyin.',
    belowZero: 'Eksiye düşenler',
    waiting: 'Onay bekleyen talepler',
    waitingHint: 'Bunların yerine izin yazılmaz. Biri reddedilirse “Açık günleri yaz”ı kullanın.',
    employee: 'Çalışan',
    left: 'Kalan',
    dates: 'Tarihler',
  },
});
