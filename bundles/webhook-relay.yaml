version: 1.0.0
name:
  en: Reliable webhook relay
  ru: Надёжная пересылка вебхуков
  pt: Retransmissão confiável de webhooks
description:
  en: Store each incoming request and forward it to your server, retrying through an outage.
  ru: Сохраняйте каждый входящий запрос и пересылайте его на свой сервер, с повторами при сбое.
  pt: Guarde cada requisição recebida e encaminhe-a ao seu servidor, tentando de novo durante uma queda.
trigger:
  use: webhook.received
steps:
  - name: forward
    use: webhook.send
    input:
      body: "{{ trigger }}"
