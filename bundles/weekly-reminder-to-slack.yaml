version: 1.0.0
name:
  en: Weekly reminder to Slack
  ru: Еженедельное напоминание в Slack
  pt: Lembrete semanal no Slack
description:
  en: On a schedule, once a week, post a message in your Slack chat.
  ru: По расписанию, раз в неделю, отправляйте сообщение в чат Slack.
  pt: Com horário marcado, uma vez por semana, publique uma mensagem no seu chat do Slack.
trigger:
  use: schedule.cron
  settings:
    at: '10:00'
    days: weekly
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          Reminder for {{ formatDate(trigger.date) }}
          Share your plans for the week.
        ru: |-
          Напоминание на {{ formatDate(trigger.date) }}
          Поделитесь планами на неделю.
        pt: |-
          Lembrete de {{ formatDate(trigger.date) }}
          Compartilhe seus planos para a semana.
