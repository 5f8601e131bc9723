version: 1.0.0
name:
  en: New Bitrix24 lead to Telegram
  ru: Новый лид из Битрикс24 в Telegram
  pt: Novo lead do Bitrix24 no Telegram
description:
  en: For each new lead in your CRM, post a message in your Telegram chat.
  ru: На каждый новый лид в CRM отправляйте сообщение в чат Telegram.
  pt: A cada novo lead no CRM, publique uma mensagem no seu chat do Telegram.
trigger:
  use: bitrix24.lead_created
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New lead: {{ trigger.title }}</b>
          Stage: {{ trigger.stage }}
          Amount: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        ru: |-
          <b>Новый лид: {{ trigger.title }}</b>
          Этап: {{ trigger.stage }}
          Сумма: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        pt: |-
          <b>Novo lead: {{ trigger.title }}</b>
          Etapa: {{ trigger.stage }}
          Valor: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
