version: 1.0.0
name:
  en: New Bitrix24 deal to MAX
  ru: Новая сделка из Битрикс24 в MAX
  pt: Novo negócio do Bitrix24 no MAX
description:
  en: For each new deal in your CRM, post a message in your MAX chat.
  ru: На каждую новую сделку в CRM отправляйте сообщение в чат MAX.
  pt: A cada novo negócio no CRM, publique uma mensagem no seu chat do MAX.
trigger:
  use: bitrix24.deal_created
steps:
  - name: notify
    use: max.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New deal: {{ trigger.title }}
          Stage: {{ trigger.stage }}
          Amount: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        ru: |-
          Новая сделка: {{ trigger.title }}
          Этап: {{ trigger.stage }}
          Сумма: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        pt: |-
          Novo negócio: {{ trigger.title }}
          Etapa: {{ trigger.stage }}
          Valor: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
