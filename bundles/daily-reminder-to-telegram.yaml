version: 1.0.0
name:
  en: Daily reminder to Telegram
  ru: Ежедневное напоминание в Telegram
  pt: Lembrete diário no Telegram
description:
  en: On a schedule, each weekday morning, post a message in your Telegram chat.
  ru: По расписанию, каждое утро в будни, отправляйте сообщение в чат Telegram.
  pt: Com horário marcado, a cada manhã de dia útil, publique uma mensagem no seu chat do Telegram.
trigger:
  use: schedule.cron
  settings:
    at: '09:00'
    days: weekdays
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>Reminder for {{ formatDate(trigger.date) }}</b>
          Check the new leads and call them back.
        ru: |-
          <b>Напоминание на {{ formatDate(trigger.date) }}</b>
          Проверьте новые заявки и перезвоните клиентам.
        pt: |-
          <b>Lembrete de {{ formatDate(trigger.date) }}</b>
          Confira os novos contatos e retorne as ligações.
