version: 1.0.0
name:
  en: Yandex Forms answer to Telegram
  ru: Ответ из Яндекс Форм в Telegram
  pt: Resposta do Yandex Forms no Telegram
description:
  en: For each new lead from your form, post a message in your Telegram chat.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат Telegram.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do Telegram.
trigger:
  use: yandex-forms.form_submitted
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New lead</b>
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          <b>Новая заявка</b>
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          <b>Novo contato</b>
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
