version: 1.0.0
name:
  en: Webhook to e-mail
  ru: Вебхук на почту
  pt: Webhook por e-mail
description:
  en: For each request from any service, get an e-mail.
  ru: На каждый запрос от любого сервиса получайте письмо на почту.
  pt: A cada requisição de qualquer serviço, receba um e-mail.
trigger:
  use: webhook.received
steps:
  - name: mail
    use: email.send
    input:
      subject:
        en: New event
        ru: Новое событие
        pt: Novo evento
      text:
        en: '{{ trigger }}'
        ru: '{{ trigger }}'
        pt: '{{ trigger }}'
