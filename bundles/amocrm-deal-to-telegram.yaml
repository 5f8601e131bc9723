version: 1.0.0
name:
  en: New amoCRM deal to Telegram
  ru: Новая сделка из amoCRM в Telegram
  pt: Novo negócio do amoCRM no Telegram
description:
  en: For each new deal in your CRM, post a message in your Telegram chat.
  ru: На каждую новую сделку в CRM отправляйте сообщение в чат Telegram.
  pt: A cada novo negócio no CRM, publique uma mensagem no seu chat do Telegram.
trigger:
  use: amocrm.deal_created
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New deal: {{ trigger.title }}</b>
          Stage: {{ trigger.stage }}
          Amount: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        ru: |-
          <b>Новая сделка: {{ trigger.title }}</b>
          Этап: {{ trigger.stage }}
          Сумма: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        pt: |-
          <b>Novo negócio: {{ trigger.title }}</b>
          Etapa: {{ trigger.stage }}
          Valor: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
