version: 1.0.0
name:
  en: Yandex Forms answer to MAX
  ru: Ответ из Яндекс Форм в MAX
  pt: Resposta do Yandex Forms no MAX
description:
  en: For each new lead from your form, post a message in your MAX chat.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат MAX.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do MAX.
trigger:
  use: yandex-forms.form_submitted
steps:
  - name: notify
    use: max.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New lead
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          Новая заявка
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          Novo contato
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
