"Linked their inbox to the connection %q.": {ru: "Свои входящие привязаны к подключению %q.", pt: "Vinculou a própria caixa de entrada à conexão %q."}
"Unlinked their inbox from the connection %q.": {ru: "Свои входящие отвязаны от подключения %q.", pt: "Desvinculou a própria caixa de entrada da conexão %q."}
