import { bilingual } from 'keelson/core';

export const correctionMessages = bilingual({
  'effect.leave_requests': ['Days that requests count for', 'Taleplerin gün sayıları'],
  'effect.leave_balances': ['Leave balances, all years together', 'İzin bakiyeleri (tüm yılların toplamı)'],
  'effect.leave_recounted': [
    'People whose leave is counted again. Only HR can see how it changes',
    'İzni yeniden hesaplanan kişiler. Nasıl değiştiğini yalnızca İK görebilir',
  ],
  'effect.stops_counting': ['Stops counting', 'Artık sayılmıyor'],
  'effect.below_zero': ['Below zero', 'Sıfırın altında'],
});
