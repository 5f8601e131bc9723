version: 1.0.0
name:
  en: Monthly reminder to e-mail
  ru: Ежемесячное напоминание на почту
  pt: Lembrete mensal por e-mail
description:
  en: On a schedule, once a month, get an e-mail.
  ru: По расписанию, раз в месяц, получайте письмо на почту.
  pt: Com horário marcado, uma vez por mês, receba um e-mail.
trigger:
  use: schedule.cron
  settings:
    at: '10:00'
    days: monthly
steps:
  - name: mail
    use: email.send
    input:
      subject:
        en: Reminder for {{ formatDate(trigger.date) }}
        ru: Напоминание на {{ formatDate(trigger.date) }}
        pt: Lembrete de {{ formatDate(trigger.date) }}
      text:
        en: Send the invoices and pay the bills.
        ru: Выставьте счета клиентам и оплатите свои.
        pt: Envie as faturas e pague as contas.
